// The report of Khronos's glTF validator.
import { readFileSync, writeFileSync } from "node:fs";
import validator from "gltf-validator";

const path = process.argv[2];
const { glb } = JSON.parse(readFileSync(path, "utf8"));
const report = await validator.validateBytes(new Uint8Array(readFileSync(glb)), { maxIssues: 50 });
writeFileSync(path, JSON.stringify(report));
