// @ts-check
// Translates the crowd's shaders from GLSL, through SPIR-V, into WGSL. Usage: node translate_shaders.js OUTPUT.json
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { NagaError, translate } from 'naga-wasm';

/** @import { BindingKind, Shader } from '../src/webgpu/programs.js' */

const root = join(import.meta.dirname, '../../shaders');
const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path));
const NOT_OFFERED = /surfaces|crowd_copy|crowd_read_/; // the package has no call that would run these
const output = process.argv[2] ?? 'shaders.json';

/** @type {(file: string) => string} */
function compile(file) {
  const input = `#version 450\n#extension GL_GOOGLE_include_directive : require\n#include "${basename(file)}"\n`;
  const includes = [...new Set(files.map((each) => `-I${dirname(each)}`))];
  const options = ['--stdin', '-S', extname(file).slice(1), '--quiet', '-V', '-DWEBGPU', ...includes];
  execFileSync('glslangValidator', [...options, '-o', `${output}.spv`], { input, stdio: ['pipe', 2, 2] });
  return execFileSync('spirv-dis', ['--raw-id', '--no-indent', `${output}.spv`], { encoding: 'utf8' });
}

/** @type {Record<string, string>} */
// prettier-ignore
const OPERATIONS = {
  IAdd: 'a + b', ISub: 'a - b', IMul: 'a * b', UDiv: 'a / b', UMod: 'a % b', ShiftLeftLogical: 'a << b',
  ShiftRightLogical: 'a >> b', BitwiseAnd: 'a & b', BitwiseOr: 'a | b', IEqual: 'a == b', INotEqual: 'a != b',
  ULessThan: 'a < b', ULessThanEqual: 'a <= b', UGreaterThan: 'a > b', UGreaterThanEqual: 'a >= b', LogicalNot: '!a',
  LogicalAnd: 'a & b', LogicalOr: 'a | b', LogicalEqual: 'a == b', LogicalNotEqual: 'a != b', Select: 'select(c, b, a)',
};
const TELLTALE = 700_000; // plus a constant's id: a length that no real array has

/**
 * naga cannot do sums with specialisation constants, and WGSL's overrides cannot size most arrays. So naga gets a named
 * stand-in for each constant and each sum, and `restore` then puts WGSL's own constant expressions in their place.
 * @type {(assembly: string) => { assembly: string, restore: (wgsl: string) => string }}
 */
function hideConstants(assembly) {
  /** @type {(pattern: string) => string[]} */
  const find = (pattern) => new RegExp(`^${pattern}$`, 'm').exec(assembly)?.slice(1) ?? [];
  /** @type {(type: string) => string} */
  const typeName = (type) =>
    ({ 'Int 32 0': 'u32', 'Int 32 1': 'i32' })[find(`${type} = OpType(.*)`)[0] ?? ''] ?? 'bool';
  /** @type {(id: string) => string} */
  const operand = (id) => {
    const [kind, type = '', value] = find(`${id} = OpConstant(True|False|) (\\S+) ?(.*)`);
    return kind === undefined ? `spec${id.slice(1)}c` : `${typeName(type)}(${value || kind.toLowerCase()})`;
  };

  let [declarations, names] = ['', ''];
  const hidden = assembly.replace(/^(%\d+) = OpSpecConstant(Op|) (\S+) (.*)$/gm, (_, id, isSum, type, rest) => {
    const [operation, ...ids] = rest.split(' ');
    const value = isSum
      ? OPERATIONS[operation]?.replace(/\b[abc]\b/g, (letter) => operand(ids['abc'.indexOf(letter)]))
      : `CONSTANT_${find(`OpDecorate ${id} SpecId (.*)`)[0]}`;
    if (!value) throw new Error(`add ${operation} to OPERATIONS`);
    const [name, kind] = [operand(id), typeName(type)];
    declarations += `const ${name} = ${kind}(${value});\n`;
    names += `OpName ${id} "${name}"\n`;
    return `${id} = OpConstant${kind === 'bool' ? `True ${type}` : ` ${type} ${TELLTALE + Number(id.slice(1))}`}`;
  });
  const [group, sides] = find('(\\S+) = OpSpecConstantComposite \\S+ (.*)');
  const groupSize = sides ? `@workgroup_size(${sides.split(' ').map(operand).join(', ')})` : '$&';
  return {
    assembly: hidden
      .replace(new RegExp(`^(OpDecorate \\S+ SpecId|OpDecorate ${group}|${group}) .*\n`, 'gm'), '')
      .replace(/^OpDecorate|^OpMemberDecorate/m, `${names}$&`),
    restore: (wgsl) =>
      declarations +
      wgsl
        .replace(/^const spec\d+c:.*\n/gm, '')
        .replace(/, (7\d{5})>/g, (_, length) => `, spec${length - TELLTALE}c>`)
        .replace(/@workgroup_size\(.*?\)/, groupSize),
  };
}

/** @type {[string, BindingKind][]} */
// prettier-ignore
const KINDS = [
  ['<uniform>', 'uniform'], ['read_write>', 'storage'], ['<storage', 'read-only-storage'], [': texture_depth', 'depth'],
  [': texture_2d', 'float'], [': sampler_comparison', 'comparison'], [': sampler', 'filtering'],
];

/**
 * The bindings of group 0 that the code uses. A texture that it never filters may be of a format that cannot be.
 * @type {(wgsl: string) => Shader['bindings']}
 */
function reflect(wgsl) {
  const declared = [...wgsl.matchAll(/@group\(0\) @binding\((\d+)\)\s+var(?:<.*?>)? (\w+):.*/g)];
  return declared.flatMap(([line, binding, name]) => {
    const kind = KINDS.find(([text]) => line.includes(text))?.[1];
    if (!kind) throw new Error(`no kind of binding suits ${line}`);
    if (wgsl.match(new RegExp(`\\b${name}\\b`, 'g'))?.length === 1) return [];
    const isFetched = kind === 'float' && !new RegExp(`textureSample\\w*\\(${name},`).test(wgsl);
    return [{ binding: Number(binding), kind: isFetched ? 'unfilterable-float' : kind }];
  });
}

/** @type {Record<string, Shader>} */
const shaders = {};
for (const file of files.filter((each) => each.startsWith(join(root, 'crowd')) && /\.(comp|vert|frag)$/.test(each))) {
  if (NOT_OFFERED.test(file.slice(root.length))) continue;
  const compiled = compile(file);
  if (compiled.includes('OpCapability Int64')) continue; // WebGPU has no 64-bit atomics
  try {
    const { assembly, restore } = hideConstants(compiled);
    const source = execFileSync('spirv-as', ['--target-env', 'vulkan1.0', '--preserve-numeric-ids', '-o', '-', '-'], {
      input: assembly,
    });
    const wgsl = restore(translate({ from: 'spirv', to: 'wgsl', source })).replace(/^ +/gm, '');
    shaders[basename(file)] = { code: wgsl, bindings: reflect(wgsl) };
  } catch (error) {
    console.error(`${file}: ${error instanceof NagaError ? error.formatted : error}`);
    process.exitCode = 1;
  }
}
if (!process.exitCode) writeFileSync(output, JSON.stringify(shaders));
