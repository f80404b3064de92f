// Generated at build time from site_src/content/messages/ and the host's overrides.

/** Message templates, by table and key. */
export const MESSAGES: Record<string, JsonValue>;
