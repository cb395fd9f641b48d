import { expect, type Page } from '@playwright/test';
import { fact } from './fact';

const VM_ROWS = 'table[aria-label="Progress of each VM"] tbody tr';

/** What the pages of all operations share. */
export class OperationPage {
  readonly status;
  readonly abort;
  readonly main;
  readonly timelines;

  constructor(protected readonly page: Page) {
    this.status = fact(page, 'Status');
    this.abort = page.getByRole('button', { name: 'Abort', exact: true });
    this.main = page.getByRole('main');
    this.timelines = this.column('Timeline').getByRole('img');
  }

  fact(term: string) {
    return fact(this.page, term);
  }

  hook(name: string) {
    return this.page.getByRole('group', { name: `Hook ${name}`, exact: true });
  }

  column(title: string) {
    return this.page.locator(VM_ROWS).locator(`[data-label="${title}"]`);
  }

  async confirmAbort() {
    await this.page.getByRole('dialog').getByRole('button', { name: 'Abort' }).click();
  }

  /** Waits for any end, so that the wrong one is reported at once and with its cause. */
  async expectOutcome(outcome: 'Completed' | 'Succeeded' | 'Failed' | 'Aborted') {
    await expect(this.status).toHaveText(/Completed|Succeeded|Failed|Aborted/);
    expect(await this.status.innerText(), await this.main.innerText()).toBe(outcome);
  }

  async backToGroup(group: string) {
    await this.page.getByRole('link', { name: group, exact: true }).click();
    await expect(this.page.getByRole('heading', { level: 1 })).toHaveText(group);
  }

  async delete() {
    await this.page.getByRole('button', { name: 'Actions' }).click();
    await this.page.getByRole('menuitem', { name: 'Delete' }).click();
    await this.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  }
}
