"""Measures which parts of a replay are visible without scrolling, in any page that embeds it."""

from banrye.model.steps import BOARD

# An element is visible if it passes a hit test: it is inside the viewport, and neither clipped nor covered.
MEASURE_VISIBILITY = """([side, cells]) => {
  const findPart = (name) =>
    [...document.querySelectorAll(`[data-side=${side}]${name}`)].find((one) => one.offsetWidth);
  const isHitTarget = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  const canvas = findPart(".board canvas"), box = canvas.getBoundingClientRect();
  const [left, top, cell] = ["left", "top", "cell"].map((name) => Number(canvas.dataset[name]));
  const [rows, columns] = [findPart(".board .rows"), findPart(".board .columns")];
  const isLabelVisible = (axis, number, x, y) => {
    const label = axis.children[number - 1].getBoundingClientRect();
    return isHitTarget(axis, x ?? label.x + label.width / 2, y ?? label.y + label.height / 2);
  };
  const caption = findPart(" .caption") ?? document.querySelector(".same-words .caption");
  const rect = caption.getBoundingClientRect();
  return {
    caption: isHitTarget(caption, rect.left + 2, rect.top + 2)
      && isHitTarget(caption, rect.right - 2, rect.bottom - 2),
    cells: cells.filter(([row, column]) => {
      const [x, y] = [box.left + left + (column - 0.5) * cell, box.top + top + (row - 0.5) * cell];
      return isHitTarget(canvas, x, y)
        && isLabelVisible(rows, row, null, y) && isLabelVisible(columns, column, x, null);
    }),
  };
}"""


def find_visible_cells(page, cells, side="right"):
    """Return the `cells` that are visible along with their row and column labels and the whole caption."""
    visibility = page.evaluate(MEASURE_VISIBILITY, [side, [list(cell) for cell in cells]])
    return {tuple(cell) for cell in visibility["cells"]} if visibility["caption"] else set()


def find_changed_cells(before, after):
    return {
        (row, column)
        for row, (old_row, new_row) in enumerate(zip(before.grids[BOARD], after.grids[BOARD]), 1)
        for column, (old, new) in enumerate(zip(old_row, new_row), 1)
        if old != new
    }
