/** What is wrong with a whole number as typed. Nothing typed is fine. */
export function wholeNumberProblem(text: string, least: number, most: number): string | undefined {
  const valid = text === '' || (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most);
  return valid ? undefined : `Write a whole number from ${least} to ${most}.`;
}

export function numberOf(text: string): number | undefined {
  return text === '' ? undefined : Number(text);
}
