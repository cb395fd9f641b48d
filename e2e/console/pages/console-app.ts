import { expect, type Page } from '@playwright/test';
import { COLOR_RULES, seriousViolations } from '../support/axe';
import type { Demo, Role } from '../support/demo';
import { keepPicture } from '../support/pictures';
import { FailoverPage } from './failover-page';
import { FailoverWizard } from './failover-wizard';
import { GroupListPage } from './group-list-page';
import { GroupPage } from './group-page';
import { OverviewPage } from './overview-page';
import { RpoPage } from './rpo-page';
import { VmListPage } from './vm-list-page';

export const SECTIONS = [
  'Overview',
  'Zones',
  'Virtual machines',
  'Protection groups',
  'Recovery plans',
  'Hooks',
  'Operations',
  'Drills',
  'Drill schedules',
  'RPO',
];

/** The console as a whole: signing in, the masthead, and its pages. */
export class ConsoleApp {
  readonly overview;
  readonly vms;
  readonly rpo;
  readonly groups;
  readonly group;
  readonly wizard;
  readonly failover;
  readonly heading;
  readonly userMenu;
  readonly outageBanner;

  constructor(
    private readonly page: Page,
    private readonly demo: Demo,
  ) {
    this.overview = new OverviewPage(page);
    this.vms = new VmListPage(page);
    this.rpo = new RpoPage(page);
    this.groups = new GroupListPage(page);
    this.group = new GroupPage(page);
    this.wizard = new FailoverWizard(page);
    this.failover = new FailoverPage(page);
    this.heading = page.getByRole('heading', { level: 1 });
    this.userMenu = page.getByRole('button', { name: 'User menu' });
    this.outageBanner = page.getByRole('alert').filter({ hasText: 'may be out of date' });
  }

  async open(path: string) {
    await this.page.goto(this.demo.consoleUrl + path);
  }

  async signInByLink(user: Role | { token: string }, path = '/', heading = 'Overview') {
    await this.open(`${path}#token=${typeof user === 'string' ? this.demo.tokens[user] : user.token}`);
    await expect(this.heading).toHaveText(heading);
  }

  async pasteToken(token: string) {
    await this.page.getByLabel('Token').fill(token);
    await this.page.keyboard.press('Enter');
  }

  async signOut() {
    await this.userMenu.click();
    await this.page.getByRole('menuitem', { name: 'Sign out' }).click();
  }

  async goTo(section: string) {
    await this.page
      .getByRole('navigation', { name: 'Sections' })
      .getByRole('link', { name: section })
      .click();
    await expect(this.heading).toHaveText(section);
  }

  /** Deletes the plan, hook or schedule whose page is open. */
  async deleteShown(noun: string, name: string) {
    await this.group.choose(`Delete ${noun}`);
    await this.page.getByLabel('to confirm').fill(name);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByText(`Deleted ${name}`)).toBeVisible();
  }

  /** The banner comes and goes, maybe between two looks of an assertion. */
  async expectBackendLostAndBack(cause: () => Promise<unknown>) {
    const seen = await this.page.evaluateHandle(() => {
      const alerts = new Set<string | null>();
      new MutationObserver(() => {
        for (const alert of document.querySelectorAll('[role=alert]')) alerts.add(alert.textContent);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return alerts;
    });
    await cause();
    await expect.poll(() => seen.evaluate((alerts) => [...alerts].join())).toContain('backend is lost');
    await expect(this.outageBanner).toBeHidden();
  }

  async expectTheme(theme: 'light' | 'dark') {
    await expect(this.page.locator('html')).toHaveClass(`pf-v6-theme-${theme}`);
  }

  /** Waits until no part of the page is still loading. */
  async expectLoaded(heading: string | RegExp) {
    await expect(this.page.locator('h1').first()).toHaveText(heading);
    await expect(this.page.getByText(/^Loading/).or(this.page.getByLabel(/^Loading/))).toHaveCount(0);
  }

  /** Nothing is cut off or has to be scrolled sideways on an upright tablet. */
  async expectToFitTablet() {
    const desktop = this.page.viewportSize()!;
    await this.page.setViewportSize({ width: 820, height: 1180 });
    const overflow = () => this.page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth);
    const message = `pixels too wide at ${this.page.url()}`;
    await expect.configure({ soft: true }).poll(overflow, { message, timeout: 10_000 }).toBe(0);
    await keepPicture(this.page, 'tablet');
    await this.page.setViewportSize(desktop);
  }

  /** Runs axe on what is shown, in both themes. The test goes on after a violation, so one run finds them all. */
  async expectAccessible() {
    for (const theme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme: theme });
      await this.expectTheme(theme);
      // A theme changes nothing but colours.
      const violations = await seriousViolations(this.page, theme === 'dark' ? COLOR_RULES : undefined);
      expect.soft(violations, `accessibility of ${this.page.url()} in the ${theme} theme`).toEqual([]);
      await keepPicture(this.page, theme);
    }
  }
}
