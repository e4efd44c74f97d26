/** The version of the state and progress answers, for scripts that check it. */
export const CONTRACT = '1.0';
