/** Hovering, clicking and the lasso. */
import { nodesOf } from "./marks";
import type { Navigation } from "./navigation";
import type { Panel } from "./panel";
import { encloses, FINGER_SLACK, type Point, SLACK } from "./picking";
import type { Store } from "./store";

/** In pixels: the least step of a lasso, below which the pointer counts as standing still. */
const LASSO_STEP = 4;

export function followPointer(panel: Panel, store: Store, navigation: Navigation): void {
  const { stage } = panel;
  let hasLassoed = false;
  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const discUnder = (event: MouseEvent) => {
    const target = panel.targetAt(pointOf(event));
    return target && "disc" in target ? target.disc : undefined;
  };

  stage.addEventListener("pointerdown", (event) => {
    hasLassoed = false;
    panel.slack = event.pointerType === "touch" ? FINGER_SLACK : SLACK;
    stage.focus({ preventScroll: true });
    if (event.button || !(event.shiftKey || navigation.lassoMode)) return;
    // The notebook would take a shift-click to select cells.
    event.preventDefault();
    stage.setPointerCapture(event.pointerId);
    panel.lasso = [pointOf(event)];
  });

  stage.addEventListener("pointermove", (event) => {
    const [x, y] = pointOf(event);
    const last = panel.lasso.at(-1);
    if (last && Math.hypot(x - last[0], y - last[1]) > LASSO_STEP) panel.lasso.push([x, y]);
    if (event.pointerType !== "touch") panel.slack = SLACK;
    panel.pointer = event.buttons ? null : [x, y];
    store.changed();
  });

  stage.addEventListener("pointerup", (event) => {
    const { lasso, view } = panel;
    panel.lasso = [];
    hasLassoed = lasso.length > 2;
    if (!hasLassoed || !view) return;
    const { marks, camera } = view;
    const caught = nodesOf(marks, (disc) => encloses(lasso, camera.point(marks, disc)));
    store.select(event.shiftKey ? [...store.selected, ...caught] : caught);
  });

  for (const type of ["pointerleave", "pointercancel"]) {
    stage.addEventListener(type, () => {
      Object.assign(panel, { pointer: null, lasso: [] });
      store.changed();
    });
  }

  stage.addEventListener("click", (event) => {
    if (hasLassoed || !panel.view) return;
    const hit = discUnder(event);
    // A finger can't hover, so the details stay where it tapped.
    panel.pointer = pointOf(event);
    store.select(
      nodesOf(panel.view.marks, (disc) => disc === hit),
      event.shiftKey,
    );
  });

  stage.addEventListener("dblclick", (event) => {
    event.stopPropagation();
    const [hit, marks] = [discUnder(event), panel.view?.marks];
    if (hit === undefined || !marks || !store.get("modules")) return;
    store.select([]);
    if (marks.modules[hit]) navigation.show(panel.open((disc) => disc === hit));
    else panel.close([marks.namesake[hit]]);
  });
}
