/** Steps that may change layer. They follow a link, but may come from another module than it. */
import type { Marks } from "./marks";
import type { Switching } from "./wire";

type Links = Pick<Marks, "source" | "target" | "linkFlow" | "linkTime">;
/** For each port and disc: a state in that disc, and the flow of all of them. */
type Sums = Map<number, { state: number; flow: number; scaled: number }>[];

/** The links without that flow, and then links for it from the discs that it comes from. */
export function withSwitching(links: Links, switching: Switching, discOf: Int32Array): Links {
  const { portOf, state, port, share, along, against } = switching;
  const [origins, goals]: Sums[] = [[], []];
  const add = (sums: Sums, port: number, state: number, flow: number, time: number) => {
    if (!flow) return;
    sums[port] ??= new Map();
    let sum = sums[port].get(discOf[state]);
    if (!sum) {
      sum = { state, flow: 0, scaled: 0 };
      sums[port].set(discOf[state], sum);
    }
    sum.flow += flow;
    sum.scaled += flow * time;
  };
  for (let at = 0; at < state.length; at++) add(origins, port[at], state[at], share[at], 1);
  const [source, target, time] = [[...links.source], [...links.target], [...links.linkTime]];
  const flow = Array.from(links.linkFlow, (whole, link) => {
    add(goals, portOf[source[link]], target[link], along[link], time[link]);
    add(goals, portOf[target[link]], source[link], against[link], time[link]);
    return Math.max(0, whole - along[link] - against[link]);
  });
  goals.forEach((ofPort, port) => {
    for (const origin of origins[port]?.values() ?? []) {
      for (const goal of ofPort.values()) {
        source.push(origin.state);
        target.push(goal.state);
        flow.push(origin.flow * goal.flow);
        time.push(goal.scaled / goal.flow);
      }
    }
  });
  return {
    ...{ source: Int32Array.from(source), target: Int32Array.from(target) },
    ...{ linkFlow: Float32Array.from(flow), linkTime: Float32Array.from(time) },
  };
}
