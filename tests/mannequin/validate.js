// Runs Khronos's validator (npm: gltf-validator, found through NODE_PATH) and fails on any error or warning.
// @ts-check
'use strict';

const fs = require('fs');

/** @typedef {{severity: number, code: string, message: string, pointer?: string}} Issue */

const SEVERITY_WARNING = 1;

/**
 * @param {string[]} args
 * @returns {Promise<number>} the exit status
 */
async function main(args) {
    if (args.length !== 1) {
        console.error('usage: node validate.js FILE.glb');
        return 2;
    }
    const [path] = args;
    const { issues } = await require('gltf-validator').validateBytes(new Uint8Array(fs.readFileSync(path)));
    for (const issue of /** @type {Issue[]} */ (issues.messages)) {
        if (issue.severity <= SEVERITY_WARNING)
            console.error(`${path}: ${issue.pointer ?? ''} ${issue.code}: ${issue.message}`);
    }
    console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    return issues.numErrors + issues.numWarnings === 0 ? 0 : 1;
}

main(process.argv.slice(2)).then(
    (status) => process.exit(status),
    (error) => {
        console.error(`${process.argv[2]}: ${error}`);
        process.exit(1);
    });
