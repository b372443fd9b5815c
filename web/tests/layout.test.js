import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { build, root } from './support.js';

const { TRP, ...structs } = await import(`${build}/package/dist/wasm/structs.js`);

/** JavaScript allocates these, or steps through arrays of them, so it must know all of each. */
const WHOLE = /^trp_(error|influences|morph_delta|map|sprite_corner|sprite_player|characters|placement|steering)$/;

test("the package's structs and constants are those of the C headers", () => {
  const claims = Object.entries(TRP).map(([name, value]) => `TRP_${name} == ${value}`);
  for (const [name, { members, size }] of Object.entries(structs)) {
    if (!members) continue;
    claims.push(`sizeof(${name}) ${WHOLE.test(name) ? '==' : '>='} ${size}`);
    for (const { name: field, offset, type } of members)
      claims.push(`offsetof(${name}, ${field}) == ${offset} && sizeof(((${name} *)0)->${field}) == ${type.size}`);
  }
  const input = `#include "exports.h"\n${claims.map((claim) => `_Static_assert(${claim}, "");`).join('\n')}`;
  const includes = ['include', 'src', 'web/native'].map((folder) => `-I${root}/${folder}`);
  execFileSync('emcc', ['-fsyntax-only', ...includes, '-xc', '-'], { input });
});
