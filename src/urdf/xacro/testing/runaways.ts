// Small files whose expansion would never end, or would fill the memory.

function doubling(leaf: string, calls = 2) {
  const levels = Array.from(
    { length: 40 },
    (_, i) => `<xacro:macro name="m${i + 1}">${`<xacro:m${i}/>`.repeat(calls)}</xacro:macro>`,
  );
  return `<xacro:macro name="m0">${leaf}</xacro:macro>${levels.join('')}<xacro:m40/>`;
}

function chain(count: number, first: string, next: (earlier: string) => string) {
  const links = Array.from(
    { length: count },
    (_, i) => `<xacro:property name="p${i + 1}" value="${next(`p${i}`)}"/>`,
  );
  return `<xacro:property name="p0" value="${first}"/>${links.join('')}<a v="\${p${count}}"/>`;
}

const expression = (text: string) => `<a v="\${${text}}"/>`;

export const RUNAWAYS = {
  'a macro that calls itself': '<xacro:macro name="m"><xacro:m/></xacro:macro><xacro:m/>',
  'a file that includes itself': '<xacro:include filename="car.xacro"/>',
  'doubling elements': doubling('<link/>'),
  'doubling calls': doubling(''),
  'doubling sums': doubling('<xacro:if value="${sin(1) + 2 * 3 == 0}"/>'),
  'doubling blocks': `<xacro:macro name="m" params="**b"><xacro:m><b><xacro:insert_block name="b"/>
    <xacro:insert_block name="b"/></b></xacro:m></xacro:macro><xacro:m><b><c/></b></xacro:m>`,
  'doubling text': chain(60, 'ha', (p) => `\${${p}}\${${p}}`),
  'doubling lists': chain(60, '${[1]}', (p) => `\${[${p}, ${p}]}`),
  'a long chain of properties': chain(2000, '1', (p) => `\${${p} + 1}`),
  'a repeated text': expression("'a' * 10 ** 12"),
  'a long range': expression('range(10 ** 12)'),
  'nested loops': expression('[[[0 for a in range(999)] for b in range(999)] for c in range(999)]'),
  'deep brackets': expression('('.repeat(3000)),
  'a long sum': expression('1+'.repeat(4000) + '1'),
};
