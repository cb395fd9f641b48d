import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

export const COLOR_RULES = ['color-contrast', 'link-in-text-block'];

/** Half way through a transition, a colour is neither theme's. */
function endTransitions() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('*, ::before, ::after { transition: none !important }');
  document.adoptedStyleSheets = [sheet];
}

/** What axe finds that is serious or worse, by all its rules or only by these. */
export async function seriousViolations(page: Page, rules?: string[]) {
  await page.evaluate(endTransitions);
  // The builder sends the page a megabyte of axe for every run, unless it is given other source to send.
  const loaded = await Promise.all(page.frames().map((frame) => frame.evaluate(() => 'axe' in window)));
  const axeSource = loaded.every(Boolean) ? 'null' : undefined;
  // The one frame, a report's, has the console's origin, so axe needs no second page to join the results in.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
  if (rules) axe.withRules(rules);
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => ({ id, nodes: nodes.map(({ html, failureSummary }) => [html, failureSummary]) }));
}
