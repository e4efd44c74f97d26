import type { Place } from '../platform/environment';
import { configuredModel } from './configuration';
import type { Target } from './host';

/** The cheap tier of each family, and the generations before long reasoning. An unknown name passes. */
const SMALL = /haiku|-mini\b|-nano\b|-luna\b|flash-lite|claude-[23]\b|gpt-(?:3|4)|gemini-(?:1|2\.0)/i;

export function smallModelNote(target: Target, place: Place): string | undefined {
  const model = configuredModel(target, place);
  if (!model || !SMALL.test(model)) return undefined;
  return `${target.title} is set to ${model}, which is small for planning and verifying. Choose a larger model for those, or pass --skip-warnings.`;
}
