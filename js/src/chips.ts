/** The legend of communities, in which a click selects one. */
import { button, h } from "./dom";
import { isName, shortened } from "./labels";
import { nodeCounts, range } from "./marks";
import type { Store } from "./store";
import type { Level } from "./wire";
import { counted, percent } from "./words";

const MOST_CHIPS = 60;

export function communityChips(
  store: Store,
  level: Level,
  flow: Float32Array,
  labels: string[],
  hasColours: boolean,
) {
  const { numbers } = store.shown(0).frame;
  const sizes = nodeCounts(level.community, level.colour.length, store.physical);
  // A layer has only some of the communities.
  const present = [...range(sizes.length).filter((community) => sizes[community])];
  const listed = present.slice(0, MOST_CHIPS);
  const sums = new Map(listed.map((community) => [community, { flow: 0, namesake: -1 }]));
  level.community.forEach((community, node) => {
    const sum = sums.get(community);
    if (!sum) return;
    sum.flow += flow[node];
    if (sum.namesake < 0 || flow[node] > flow[sum.namesake]) sum.namesake = node;
  });
  const chips: HTMLElement[] = Array.from(sums, ([community, sum]) => {
    const members = () => range(flow.length).filter((node) => level.community[node] === community);
    const swatch = h("i");
    swatch.style.background = store.scene.looks.palette[level.colour[community]];
    // A number beside the community's own would only confuse.
    const label = isName(labels[sum.namesake]) ? shortened(labels[sum.namesake], 18) : "";
    const number = numbers?.[community] ?? community;
    return button(
      `Community ${number}: ${counted(sizes[community], "node")}, ${percent(sum.flow)} of the flow`,
      (event) => store.select([...members()], event.shiftKey),
      h("span", {}, hasColours && swatch, h("b", {}, `${number}`), label),
    );
  });
  const more = present.length - listed.length;
  return more ? [...chips, h("span", {}, `and ${more.toLocaleString("en")} more`)] : chips;
}
