import { expect, type Locator, type Page } from '@playwright/test';
import { DataTable } from './data-table';
import { FailoverWizard } from './failover-wizard';
import { OperationPage } from './operation-page';

/** The drawn order, as a screen reader has it. */
export function stageOf(within: Page | Locator, stage: number) {
  return within
    .getByRole('group', { name: 'Order of the groups' })
    .getByRole('list', { name: `Stage ${stage}`, exact: true })
    .getByRole('listitem');
}

/** What the forms of a plan, a hook and a schedule share. */
export class EntityForm {
  readonly name;
  readonly submit;

  constructor(protected readonly page: Page) {
    this.name = this.text('Name');
    this.submit = page.getByRole('button', { name: /^(Create|Save)$/ });
  }

  text(label: string) {
    return this.page.getByRole('textbox', { name: label, exact: true });
  }

  select(label: string) {
    return this.page.getByRole('combobox', { name: label, exact: true });
  }

  choice(label: string) {
    return this.page.getByRole('radio', { name: label });
  }

  /** Ends on the object's own page. */
  async save(name: string) {
    await this.submit.click();
    await expect(this.page.getByRole('heading', { level: 1 })).toHaveText(name);
  }
}

export class PlanForm extends EntityForm {
  member(group: string) {
    return this.page.getByRole('checkbox', { name: `Select ${group}`, exact: true });
  }

  async openDependencies(group: string) {
    await this.page.getByRole('button', { name: `${group} starts after` }).click();
  }

  /** In the menu that is open. */
  dependency(group: string) {
    return this.page.getByRole('menu').getByRole('checkbox', { name: new RegExp(`^${group}`) });
  }

  async startAfter(group: string, dependencies: string[]) {
    await this.openDependencies(group);
    for (const dependency of dependencies) await this.dependency(dependency).check();
    await this.page.keyboard.press('Escape');
    await expect(this.page.getByRole('menu')).toBeHidden();
  }
}

export class RunWizard extends FailoverWizard {
  readonly startDrill = this.dialog.getByRole('button', { name: 'Start drill' });

  acceptFor(group: string) {
    return this.dialog.getByRole('checkbox', { name: `Accept data loss for ${group}`, exact: true });
  }

  confirmationFor(group: string) {
    return this.dialog.getByLabel(`Type ${group} to confirm`);
  }
}

export class RunPage extends OperationPage {
  readonly groups = new DataTable(this.page, 'Progress of each group');
  readonly again = this.page.getByRole('button', { name: 'Run again' });

  stateOf(group: string) {
    const named = this.page.locator('[data-label="Group"]', { hasText: new RegExp(`^${group}\\d`) });
    return this.groups.table.getByRole('row').filter({ has: named }).locator('[data-label="State"]');
  }

  async showVms() {
    await this.page.getByRole('button', { name: 'By VM' }).click();
  }
}
