/** A reporter that fails the run if a test was skipped, unless for real data that this machine lacks. */
export default class NoSkips {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      if (test.result().note === 'KNOWTRACE_DATA') continue;
      console.error(`Not run: ${test.fullName}`);
      process.exitCode = 1;
    }
  }
}
