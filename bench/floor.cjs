// The least that a Node program can do: list a folder and read its Terraform.
const { readdirSync, readFileSync } = require('node:fs');

const folders = [process.argv[2]];
for (const folder of folders) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory() && entry.name !== '.git') folders.push(path);
    else if (entry.isFile() && /\.(tf|tfvars)$/.test(path)) readFileSync(path, 'utf8');
  }
}
