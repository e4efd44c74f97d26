export interface Problems {
  readonly errors: string[];
  readonly warnings: string[];
}

export function allOf(parts: readonly Problems[]): Problems {
  return {
    errors: parts.flatMap(({ errors }) => errors),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

export function ofPlan(id: string, { errors, warnings }: Problems): Problems {
  const named = (message: string): string => `Plan ${id}: ${message}`;
  return { errors: errors.map(named), warnings: warnings.map(named) };
}
