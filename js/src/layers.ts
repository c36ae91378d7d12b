/** One layer of a result: its states and their links, as a network of their own. */
import { range } from "./marks";
import { at } from "./steps";
import type { Frame, Network, Times } from "./wire";

export class Layer {
  private readonly states: Int32Array;
  private readonly place: Int32Array;
  private readonly links = new WeakMap<Network, Int32Array>();
  private readonly parts = new WeakMap<object, object>();

  constructor(ofState: Int32Array, layer: number) {
    this.states = range(ofState.length).filter((state) => ofState[state] === layer);
    this.place = new Int32Array(ofState.length).fill(-1);
    for (const [own, state] of this.states.entries()) this.place[state] = own;
  }

  network(whole: Network): Network {
    return this.partOf(whole, () => {
      const { states, place } = this;
      const links = this.linksOf(whole);
      const node = whole.node as Int32Array;
      return {
        ...whole,
        node: states.map((state) => node[state]),
        source: links.map((link) => place[whole.source[link]]),
        target: links.map((link) => place[whole.target[link]]),
        linkFlow: at(whole.linkFlow, links),
        nodeFlow: at(whole.nodeFlow, states),
        switching: null,
      };
    });
  }

  times(whole: Times, network: Network): Times {
    return this.partOf(whole, () => ({
      ...whole,
      node: at(whole.node, this.states),
      link: at(whole.link, this.linksOf(network)),
    }));
  }

  /** Communities keep their numbers, so some may have no node. */
  frame(whole: Frame): Frame {
    return this.partOf(whole, () => ({
      ...whole,
      support: whole.support && at(whole.support, this.states),
      levels: whole.levels.map((level) => ({
        ...level,
        community: this.states.map((state) => level.community[state]),
      })),
    }));
  }

  private linksOf(network: Network): Int32Array {
    const { source } = network;
    const links =
      this.links.get(network) ??
      range(source.length).filter((link) => this.place[source[link]] >= 0);
    this.links.set(network, links);
    return links;
  }

  /** The very same part each time, as all that is drawn from it is remembered by identity. */
  private partOf<Part extends object>(whole: Part, cut: () => Part): Part {
    if (!this.parts.has(whole)) this.parts.set(whole, cut());
    return this.parts.get(whole) as Part;
  }
}
