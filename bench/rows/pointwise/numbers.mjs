// The rarer functions of numbers, and complex powers, on a small and a large input.

export default ({ size, floats, ints }) => {
  const rowsOf = (count) => {
    const [x, y] = [floats([count], -4, 4), floats([count], 0.1, 4)];
    const [m, n] = [ints([count], 10000), ints([count], 20, 'int32')];
    const z = floats([count], -1, 1, 'complex64');
    return {
      gcd: { inputs: { m, n }, sw: ({ m, n }) => m.gcd(n), torch: 'm.gcd(n)' },
      heaviside: { inputs: { x, y }, sw: ({ x, y }) => x.heaviside(y), torch: 'x.heaviside(y)' },
      floatPower: { inputs: { x, y }, sw: ({ x, y }) => y.floatPower(x), torch: 'y.float_power(x)' },
      frexp: { inputs: { x }, sw: ({ x }) => x.frexp(), torch: 'x.frexp()' },
      ldexp: { inputs: { x, n }, sw: ({ x, n }) => x.ldexp(n), torch: 'x.ldexp(n)' },
      nextafter: { inputs: { x, y }, sw: ({ x, y }) => x.nextafter(y), torch: 'x.nextafter(y)' },
      lgamma: { inputs: { y }, sw: ({ y }) => y.lgamma(), torch: 'y.lgamma()' },
      digamma: { inputs: { y }, sw: ({ y }) => y.digamma(), torch: 'y.digamma()' },
      celu: { inputs: { x }, sw: ({ x }, sw) => sw.celu(x, 2), torch: 'F.celu(x, 2)' },
      softshrink: { inputs: { x }, sw: ({ x }, sw) => sw.softshrink(x), torch: 'F.softshrink(x)' },
      'complex sqrt': { inputs: { z }, sw: ({ z }) => z.sqrt(), torch: 'z.sqrt()' },
      'complex pow': { inputs: { z }, sw: ({ z }) => z.pow(0.3), torch: 'z.pow(0.3)' },
    };
  };
  return Object.fromEntries(
    Object.entries({ small: size(100), large: size(400000) }).flatMap(([label, count]) =>
      Object.entries(rowsOf(count)).map(([name, row]) => [`${name}, ${label}`, row]),
    ),
  );
};
