// SARIF 2.1.0, for code scanning services and editors.
import { sha256 } from '../../../platform/hash';
import { panVersion } from '../../../platform/version';
import { jsonFileText } from '../../../text/data';
import { type CheckReport, findingsIn, withRemedy } from './check-report';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** In a SARIF message, braces make a placeholder and `[text](target)` a link. */
function literal(text: string): { text: string } {
  const withoutLinks = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return { text: withoutLinks.replace(/[{}]/g, '$&$&') };
}

function uriOf(path: string): string {
  // The round trip replaces a lone surrogate, which cannot be encoded.
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
}

export function asSarif(report: CheckReport): string {
  const findings = findingsIn(report);
  const codes = [...new Set(findings.map(({ code }) => code))];
  const seen = new Map<string, number>();
  const results = findings.map((finding) => {
    // Without the line, so that a finding keeps its identity when the text above it grows.
    const identity = sha256([finding.code, finding.file, finding.message].join('\0')).slice(0, 16);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const artifactLocation = { uri: uriOf(finding.file), uriBaseId: '%SRCROOT%' };
    return {
      ruleId: finding.code,
      ruleIndex: codes.indexOf(finding.code),
      level: finding.severity,
      message: literal(withRemedy(finding)),
      locations: [{ physicalLocation: { artifactLocation, region: { startLine: finding.line } } }],
      partialFingerprints: { 'panFinding/v1': `${identity}:${seen.get(identity)}` },
    };
  });
  const notifications = report.groups.flatMap(({ title, notice, checks }) => [
    ...(notice ? [{ level: 'warning', message: literal(`${title}: ${notice}`) }] : []),
    ...checks.flatMap(({ name, unchecked = [] }) =>
      unchecked.map((reason) => ({
        level: 'note',
        message: literal(`${title}, ${name}, not checked: ${reason}`),
      })),
    ),
  ]);
  const run = {
    tool: { driver: { name: 'PAN Wizard', version: panVersion(), rules: codes.map((id) => ({ id })) } },
    automationDetails: { id: `${report.title.replaceAll(' ', '-')}/` },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results,
  };
  return jsonFileText({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
}
