// Requests to merge, kept in git's own folder: every worktree sees them, and no branch can bring one along.
import { join } from 'node:path';
import type { Place } from '../../platform/environment';
import { listFolder, readText, replaceFile } from '../../platform/files';
import { jsonFileText, tryJsonRecord } from '../../text/data';
import { commonGitFolder } from './checkout';

export const REQUEST_VERSION = 1;

export interface MergeRequest {
  readonly v: typeof REQUEST_VERSION;
  /** Names the branch, its commit and the target, so that an approval of it covers nothing else. */
  readonly request_id: string;
  readonly status: 'awaiting_approval' | 'refused' | 'merged';
  readonly branch: string;
  readonly commit: string;
  readonly into: string;
  readonly into_commit: string;
  readonly squash: boolean;
  readonly requested_at: string;
  /** What was checked, each in a sentence. */
  readonly checks: readonly string[];
  /** Why it is refused. */
  readonly reasons: readonly string[];
  /** The files in which the merge conflicts, if that is why. */
  readonly conflicts?: readonly string[];
  /** The merge is clean, and fails tests that its target passes. */
  readonly breaks_tests?: true;
}

function requestsFolder(place: Place): string {
  return join(commonGitFolder(place), 'pan-merge-requests');
}

const fileName = (branch: string): string => `${encodeURIComponent(branch)}.json`;

/** A file that cannot be read is no request, so nothing is merged on its word. */
function requestIn(path: string): MergeRequest | undefined {
  const request = tryJsonRecord(readText(path) ?? '');
  return request?.v === REQUEST_VERSION ? (request as unknown as MergeRequest) : undefined;
}

export function readRequest(place: Place, branch: string): MergeRequest | undefined {
  return requestIn(join(requestsFolder(place), fileName(branch)));
}

export function allRequests(place: Place): MergeRequest[] {
  const folder = requestsFolder(place);
  return listFolder(folder).flatMap(({ name }) => requestIn(join(folder, name)) ?? []);
}

export function saveRequest(place: Place, request: MergeRequest): void {
  replaceFile(join(requestsFolder(place), fileName(request.branch)), jsonFileText(request));
}
