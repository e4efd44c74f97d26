// Stands in for the loader in a package whose build never ran.
exports.launch = () => {
  console.error(`Error: PAN is not built.\nRun "npm install" in ${require('node:path').dirname(__dirname)}.`);
  process.exitCode = 1;
};
