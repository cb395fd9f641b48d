import type { Page } from '@playwright/test';
import { DataTable } from './data-table';

export class OverviewPage {
  readonly verdict;
  readonly link;
  readonly groups;
  readonly siteDownBanner;
  /** The guided start's button. */
  readonly nextStep;

  constructor(private readonly page: Page) {
    this.verdict = this.card('Can I recover right now?').getByRole('status');
    this.link = page.getByRole('group', { name: 'Replication link' });
    this.groups = new DataTable(page, 'Readiness by group');
    this.siteDownBanner = page.getByRole('alert').filter({ hasText: /of zone .* cannot be reached/ });
    this.nextStep = this.card('Get started').getByRole('link');
  }

  card(title: string) {
    return this.page.getByRole('region', { name: title, exact: true });
  }

  site(name: string) {
    return this.page.getByRole('group', { name, exact: true });
  }

  /** Opens the run wizard from the banner. */
  async recoverSite() {
    await this.siteDownBanner.getByRole('button', { name: 'Recover this site' }).click();
  }

  /** Opens the failover wizard from the banner. */
  async recover(group: string) {
    await this.siteDownBanner.getByRole('link', { name: `Recover ${group}`, exact: true }).click();
  }
}
