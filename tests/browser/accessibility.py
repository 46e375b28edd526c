"""Checks of an open page: axe's serious findings, and targets too small for a thumb."""

from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.matches(".skip"))
  .map((each) => (each.matches(".tile a, [type=checkbox]") ? each.closest(".tile, .form-check") : each))
  .map((each) => (each.matches(".card-head a") ? each.closest(".card") : each))
  .map((each) => each.closest("label.button") ?? each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 90))"""

# A rule of lesser impact cannot give a serious finding, so it is not run.
SERIOUS_FINDINGS = """async ([only, without]) => {
  const isSerious = (impact) => ["serious", "critical"].includes(impact);
  const lesser = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule.impact));
  const skipped = [...lesser.map((rule) => rule.id), ...without];
  const rules = Object.fromEntries(skipped.map((id) => [id, { enabled: false }]));
  const chosen = only ? { runOnly: only } : { rules };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...chosen });
  return violations.filter((each) => isSerious(each.impact)).map((each) => [each.id, each.nodes[0].html.slice(0, 120)]);
}"""
AXE = Axe().axe_script


def serious_findings(page, only=None, without=()):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(SERIOUS_FINDINGS, [only, without])


def show_as(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("document.getAnimations().forEach((each) => each.cancel())")


def assert_usable(page, width, scheme):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
    show_as(page, width, scheme)
    assert [*serious_findings(page), *page.evaluate(SMALL_TARGETS)] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
