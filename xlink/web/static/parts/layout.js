// Placing a tree so that distances on the page are like distances along its edges.

const ROUNDS = 120;
const MOST_ZOOM = 3;

/** Edges are [from, to, length]. Returns an [x, y] for each node, within the width and height. */
export function layOut(count, edges, width, height) {
  const neighbours = Array.from({ length: count }, () => []);
  for (const [from, to, length] of edges) {
    neighbours[from].push([to, length]);
    neighbours[to].push([from, length]);
  }
  const distances = neighbours.map((_, node) => distancesFrom(node, neighbours));
  const remoteness = distances.map((row) => [...row.values()].reduce((sum, d) => sum + d));
  const fromCentre = distances[remoteness.indexOf(Math.min(...remoteness))];
  // Depth-first order around a circle begins with few crossings, and needs no chance.
  const order = [...fromCentre.keys()];
  const points = neighbours.map((_, node) => {
    const angle = (2 * Math.PI * order.indexOf(node)) / count;
    return [Math.cos(angle), Math.sin(angle)].map((part) => part * (fromCentre.get(node) ?? 1));
  });
  for (let round = 0; round < ROUNDS; round++) relax(points, distances);
  return fitted(lengthwise(points), width, height);
}

function distancesFrom(start, neighbours) {
  const found = new Map();
  const walk = (node, distance) => {
    found.set(node, distance);
    for (const [next, length] of neighbours[node]) {
      if (!found.has(next)) walk(next, distance + length);
    }
  };
  walk(start, 0);
  return found;
}

/** One round of stress majorisation: each node moves to where the others would have it. */
function relax(points, distances) {
  points.forEach(([x, y], node) => {
    let [sumX, sumY, total] = [0, 0, 0];
    for (const [other, wanted] of distances[node]) {
      if (other === node) continue;
      const [otherX, otherY] = points[other];
      const stretch = wanted / (Math.hypot(x - otherX, y - otherY) || 1);
      const weight = wanted ** -2;
      sumX += weight * (otherX + (x - otherX) * stretch);
      sumY += weight * (otherY + (y - otherY) * stretch);
      total += weight;
    }
    if (total) points[node] = [sumX / total, sumY / total];
  });
}

/** Turn the longest axis to the horizontal. */
function lengthwise(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [midX, midY] = [mean(([x]) => x), mean(([, y]) => y)];
  const spread = mean(([x, y]) => (x - midX) ** 2 - (y - midY) ** 2);
  const angle = Math.atan2(2 * mean(([x, y]) => (x - midX) * (y - midY)), spread) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

function fitted(points, width, height) {
  const axes = [width, height].map((room, axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { room, middle: (low + high) / 2, scale: Math.min(room / (high - low), MOST_ZOOM) };
  });
  const least = Math.min(...axes.map(({ scale }) => scale));
  return points.map((point) =>
    axes.map(
      ({ room, middle, scale }, axis) =>
        room / 2 + (point[axis] - middle) * Math.min(scale, least * 1.6),
    ),
  );
}
