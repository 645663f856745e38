// What "Edit as code" adds to a loop, each function only if it is called. A blank line ends one.

function sec(x) {
  return 1 / Math.cos(x);
}

function csc(x) {
  return 1 / Math.sin(x);
}

function cot(x) {
  return Math.cos(x) / Math.sin(x);
}

function sech(x) {
  return 1 / Math.cosh(x);
}

function csch(x) {
  return 1 / Math.sinh(x);
}

function coth(x) {
  return 1 / Math.tanh(x);
}

function acot(x) {
  return Math.atan(1 / x);
}

function asec(x) {
  return Math.acos(1 / x);
}

function acsc(x) {
  return Math.asin(1 / x);
}

function acoth(x) {
  return Math.atanh(1 / x);
}

function asech(x) {
  return Math.acosh(1 / x);
}

function acsch(x) {
  return Math.asinh(1 / x);
}

function logarithm(x, base) {
  return Math.log(x) / Math.log(base);
}

// Halves go away from 0.
function round(x) {
  return Math.sign(x) * Math.round(Math.abs(x));
}

function fract(x) {
  return x - Math.floor(x);
}

function fractionalpart(x) {
  return x - Math.trunc(x);
}

// The remainder, with the sign of y.
function mod(x, y) {
  return x - y * Math.floor(x / y);
}

function fmod(x, y) {
  return x % y;
}

function clamp(x, low, high) {
  return Math.min(Math.max(x, low), high);
}

function saturate(x) {
  return clamp(x, 0, 1);
}

function mix(a, b, s) {
  return a + (b - a) * s;
}

function step(edge, x) {
  return x < edge ? 0 : 1;
}

function unitstep(x) {
  return x < 0 ? 0 : 1;
}

function heaviside(x, atZero = 0.5) {
  return x === 0 ? atZero : Number(x > 0);
}

function radians(x) {
  return x * Math.PI / 180;
}

function degrees(x) {
  return x * 180 / Math.PI;
}

function sinc(x) {
  return x === 0 ? 1 : Math.sin(x) / x;
}

function sind(x) {
  return Math.sin(radians(x));
}

function cosd(x) {
  return Math.cos(radians(x));
}

function tand(x) {
  return Math.tan(radians(x));
}

function secd(x) {
  return sec(radians(x));
}

function cscd(x) {
  return csc(radians(x));
}

function cotd(x) {
  return cot(radians(x));
}

function asind(x) {
  return degrees(Math.asin(x));
}

function acosd(x) {
  return degrees(Math.acos(x));
}

function atand(y, x = 1) {
  return degrees(Math.atan2(y, x));
}

function sinpi(x) {
  return Math.sin(Math.PI * x);
}

function cospi(x) {
  return Math.cos(Math.PI * x);
}

function sincpi(x) {
  return sinc(Math.PI * x);
}

// An odd root of a negative number is negative, where ** gives NaN.
function signedPower(x, exponent) {
  return Math.sign(x) * Math.abs(x) ** exponent;
}

function nthroot(x, n) {
  return Math.abs(n % 2) === 1 ? signedPower(x, 1 / n) : x ** (1 / n);
}

function exp2(x) {
  return 2 ** x;
}

function inversesqrt(x) {
  return 1 / Math.sqrt(x);
}

function square(x) {
  return x * x;
}

function copysign(x, y) {
  return y < 0 ? -Math.abs(x) : Math.abs(x);
}

function logical_and(a, b) {
  return Number(a !== 0 && b !== 0);
}

function logical_or(a, b) {
  return Number(a !== 0 || b !== 0);
}

function logical_not(a) {
  return Number(a === 0);
}

function zeros_like() {
  return 0;
}

function ones_like() {
  return 1;
}

// Takes rounding error for 0, so that a seam closes, and a root at the very edge has a value.
function snap(x) {
  return Math.abs(x) < 1e-12 ? 0 : x;
}

function add(a, b) {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

function subtract(a, b) {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

function scale(a, factor) {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

function reflect(a, mirror) {
  return subtract(a, scale(mirror, 2 * dot(a, mirror) / (dot(mirror, mirror) || 1)));
}

function positionOf(vertex) {
  return positions.slice(3 * vertex, 3 * vertex + 3);
}

function normalize(a) {
  const length = Math.hypot(a[0], a[1], a[2]);
  return length > 0 && length < Infinity ? [a[0] / length, a[1] / length, a[2] / length] : [0, 1, 0];
}

function smoothstep(low, high, x) {
  const s = clamp((x - low) / (high - low), 0, 1);
  return s * s * (3 - 2 * s);
}

function sum(first, last, term) {
  let total = 0;
  for (let k = Math.ceil(first); k <= last; k++) total += term(k);
  return total;
}

// Perlin's noise: a blend of eight ramps, one from each corner of the cube that the point is in.
function noise(x, y = 0, z = 0) {
  const i = Math.floor(x), j = Math.floor(y), k = Math.floor(z);
  const a = x - i, b = y - j, c = z - k;
  const [wa, wb, wc] = [fade(a), fade(b), fade(c)];
  const known = noise.gradients ??= new Map();
  let total = 0;
  for (let corner = 0; corner < 8; corner++) {
    const di = corner & 1, dj = corner >> 1 & 1, dk = corner >> 2;
    const key = (i + di & 1023) | (j + dj & 1023) << 10 | (k + dk & 1023) << 20;
    const g = known.get(key) ?? known.set(key, gradient(key)).get(key);
    const weight = (di ? wa : 1 - wa) * (dj ? wb : 1 - wb) * (dk ? wc : 1 - wc);
    total += weight * (g[0] * (a - di) + g[1] * (b - dj) + g[2] * (c - dk));
  }
  return 1.15 * total;
}

function fade(s) {
  return s * s * s * (s * (6 * s - 15) + 10);
}

// A unit vector for each whole point, by Chris Wellons's hash lowbias32.
function gradient(key) {
  let bits = key ^ 0x9e3779b9;
  bits = Math.imul(bits ^ bits >>> 16, 0x7feb352d);
  bits = Math.imul(bits ^ bits >>> 15, 0x846ca68b);
  bits ^= bits >>> 16;
  return normalize([0, 10, 20].map(shift => (bits >>> shift & 1023) - 511.5));
}

// The points, each times its weight, added up. A profile's points have no third coordinate.
function blend(points, weights) {
  let x = 0, y = 0, z = 0;
  for (let k = 0; k < weights.length; k++) {
    const point = points[k], weight = weights[k];
    x += weight * point[0];
    y += weight * point[1];
    z += weight * (point[2] ?? 0);
  }
  return [x, y, z];
}

// The Bézier curve of these points, as s goes from 0 to 1. Its weights are Bernstein's polynomials.
function bezier(points, s) {
  const n = points.length - 1, weights = [];
  for (let k = 0, binomial = 1; k <= n; k++) {
    weights.push(binomial * s ** k * (1 - s) ** (n - k));
    binomial *= (n - k) / (k + 1);
  }
  return blend(points, weights);
}

// The four points that have weight at s, and the share of the way between the middle two.
function cubicSpan(points, s) {
  const place = s * (points.length - 3), first = clamp(Math.floor(place), 0, points.length - 4);
  return [points.slice(first, first + 4), place - first];
}

// The uniform cubic B-spline of these points, as s goes from 0 to 1.
function bSpline(points, s) {
  const [four, a] = cubicSpan(points, s), b = 1 - a;
  return blend(four, [b ** 3 / 6, a ** 3 / 2 - a * a + 2 / 3, b ** 3 / 2 - b * b + 2 / 3, a ** 3 / 6]);
}

// The Catmull–Rom curve from the second point to the last but one, as s goes from 0 to 1.
function catmullRom(points, s) {
  const [four, a] = cubicSpan(points, s), b = 1 - a;
  return blend(four, [-a * b * b / 2, 1 + a * a * (1.5 * a - 2.5), 1 + b * b * (1.5 * b - 2.5), -b * a * a / 2]);
}

// With one more point beyond each end, a cubic starts and ends at the end points.
function throughEnds(points) {
  const beyond = (end, neighbour) => end.map((x, axis) => 2 * x - neighbour[axis]);
  return [beyond(points[0], points[1]), ...points, beyond(points.at(-1), points.at(-2))];
}

// The same function, which works out each answer only once.
function remembered(compute) {
  const known = new Map();
  return s => known.get(s) ?? known.set(s, compute(s)).get(s);
}

// The curve's points just before and just after s. Where it has none, the one at s stands in.
function neighbours(curve, s, h) {
  return [curve(s - h), curve(s + h)].map(p => p.every(Number.isFinite) ? p : curve(s));
}

function tangentOf(curve, s, h) {
  const [before, after] = neighbours(curve, s, h);
  return normalize(subtract(after, before));
}

// Gives [centre, normal, binormal] at any place along a curve. The normal points into the bend.
function frenetFrames(curve, start, end) {
  const h = 3e-5 * Math.abs(end - start);
  return remembered(s => {
    const centre = curve(s), [before, after] = neighbours(curve, s, h);
    const binormal = normalize(cross(subtract(centre, before), subtract(after, centre)));
    return [centre, cross(binormal, tangentOf(curve, s, h)), scale(binormal, -1)];
  });
}

// Gives [centre, normal, binormal] at any place along a curve. The normal turns as little as it can:
// two mirrors carry it from each step to the next (Wang, Jüttler, Zheng and Liu, 2008).
function carriedFrames(curve, start, end) {
  const steps = (rows - 1) * Math.ceil(500 / (rows - 1)), h = 1e-5 * Math.abs(end - start);
  const centres = [], tangents = [], carried = [];
  let length = 0;
  for (let k = 0; k <= steps; k++) {
    const s = start + (end - start) * k / steps, centre = curve(s), ahead = tangentOf(curve, s, h);
    const chord = k > 0 ? subtract(centre, centres[k - 1]) : [NaN];
    if (chord.every(Number.isFinite)) {
      const mirror = subtract(ahead, reflect(tangents[k - 1], chord));
      carried.push(reflect(reflect(carried[k - 1], chord), mirror));
      length += Math.hypot(...chord);
    } else {
      // Z, turned as Y must be to lie along the curve.
      carried.push(ahead[1] < -0.999999 ? [0, 0, 1] : reflect([0, 0, 1], add([0, 1, 0], ahead)));
    }
    centres.push(centre);
    tangents.push(ahead);
  }
  // Around a closed curve some turn is left over, which is spread along it.
  const isClosed = distance(centres[0], centres[steps]) <= 1e-4 * length && dot(tangents[0], tangents[steps]) > -0.9999;
  const [first, last] = [carried[0], carried[steps]];
  const leftover = isClosed ? Math.atan2(dot(cross(first, last), tangents[0]), dot(first, last)) : 0;
  return remembered(s => {
    const share = (s - start) / (end - start), ahead = tangentOf(curve, s, h);
    const side = normalize(cross(carried[Math.round(share * steps)], ahead));
    const normal = blend([cross(ahead, side), side], [Math.cos(leftover * share), Math.sin(leftover * share)]);
    return [curve(s), normal, cross(normal, ahead)];
  });
}
