import { AxeBuilder } from '@axe-core/playwright';

/** The colour schemes differ only in colours, so no other rule needs to run in both. */
const COLOR_RULES = ['color-contrast', 'link-in-text-block'];

/** Returns axe's serious and critical violations on the current page, in both colour schemes. */
export async function findSeriousViolations(page) {
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  const descriptions = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    // Without legacy mode, axe opens a second page, which Electron does not allow.
    const builder = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    if (colorScheme === 'dark') builder.withRules(COLOR_RULES);
    const { violations } = await builder.analyze();
    for (const { id, impact, nodes } of violations)
      if (['serious', 'critical'].includes(impact)) descriptions.push(`${colorScheme}: ${id}: ${nodes[0].html}`);
  }
  return descriptions;
}
