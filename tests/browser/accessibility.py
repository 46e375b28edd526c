"""Checks of an open page: axe's serious findings, and targets too small for a thumb."""

from axe_playwright_python.sync_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.matches(".skip"))
  .map((each) => (each.matches(".tile a, [type=checkbox]") ? each.closest(".tile, .form-check") : each))
  .map((each) => (each.matches(".card-head a") ? each.closest(".card") : each))
  .map((each) => each.closest("label.button") ?? each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 90))"""

# Each word or number that lies on two lines, or outside its button or a box that hides its overflow, and each
# placeholder that is cut off. What scrolls is whole. Large text cannot fit everything, so with `longest` a word of
# more letters than that may break, and a placeholder may be cut.
SPOILT_WORDS = r"""(longest) => {
  const words = new RegExp(`(?<![\\w/,])(\\p{L}{2,${longest ?? ""}}|[\\d,]{2,11})(?![\\w/\\p{L}])`, "gu");
  const found = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const isFrame = (box) => box.matches("button, .button") || getComputedStyle(box).overflowX !== "visible";
  const frameOf = (box) => (!box || isFrame(box) ? box : frameOf(box.parentElement));
  while (texts.nextNode()) {
    const [text, parent] = [texts.currentNode, texts.currentNode.parentElement];
    if (parent.closest("svg, textarea, select, .visually-hidden, .skip, .brand") || !parent.checkVisibility()) continue;
    const frame = frameOf(parent);
    const room = frame && !/auto|scroll/.test(getComputedStyle(frame).overflowX) && frame.getBoundingClientRect();
    if (room && room.width <= 1) continue;
    for (const { 0: word, index } of text.data.matchAll(words)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      const isOutside = (box) => box.left < room.left - 1 || box.right > room.right + 1;
      if (new Set(boxes.map((box) => box.top)).size > 1) found.push(`broken: ${word}`);
      else if (room && boxes.some(isOutside)) found.push(`clipped: ${word}`);
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("input:placeholder-shown")) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(field);
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    pen.font = font;
    const isCut = field.checkVisibility() && pen.measureText(field.placeholder).width > room + 1;
    if (isCut && !longest) found.push(`clipped: ${field.placeholder}`);
  }
  return found;
}"""

# A rule of lesser impact cannot give a serious finding, so it is not run.
SERIOUS_FINDINGS = """async (only) => {
  const isSerious = (impact) => ["serious", "critical"].includes(impact);
  const lesser = axe._audit.rules.filter((rule) => rule.impact && !isSerious(rule.impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const chosen = only ? { runOnly: only } : { rules };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...chosen });
  return violations.filter((each) => isSerious(each.impact)).map((each) => [each.id, each.nodes[0].html.slice(0, 120)]);
}"""
AXE = Axe().axe_script


def serious_findings(page, only=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(SERIOUS_FINDINGS, only)


def show_as(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("document.getAnimations().forEach((each) => each.cancel())")


def assert_usable(page, width, scheme):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
    show_as(page, width, scheme)
    assert [*serious_findings(page), *page.evaluate(SMALL_TARGETS)] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
