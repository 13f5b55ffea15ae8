/** Not public. What a command's declaration needs without loading the games. */
export const STARTER_LANGUAGES = ["scheme", "typescript", "python", "java", "c", "cpp"] as const;
export type StarterLanguage = (typeof STARTER_LANGUAGES)[number];
