// Types of the module that generator/site/collect.py generates from a CollectionPlan.

export const PROMPTS: string[];
export const REPETITIONS: number;
export const FINGERPRINT: string;
/** The text that a participant must agree to, or null. */
export const CONSENT: string | null;
/** The only input type that draws, or null for any. */
export const REQUIRED_INPUT: Input | null;
