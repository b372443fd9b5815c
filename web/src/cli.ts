#!/usr/bin/env node
/** The `troupe` command: the C tool, compiled to WebAssembly. */
import { createRequire } from 'node:module';

// The tool splits paths at slashes, which Windows takes too.
if (process.platform === 'win32') process.argv = process.argv.map((word) => word.replaceAll('\\', '/'));
createRequire(import.meta.url)('./tool.cjs');
