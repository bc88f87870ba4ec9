import { configDefaults, defineConfig } from "vitest/config";

// Timeouts only end a hang: tests wait on conditions, and speed is measured elsewhere.
const project = (name: string, include: string, settings: object) => ({
  test: {
    name,
    include: [include],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    setupFiles: ["packages/testkit/src/setup.ts"],
    expect: { poll: { timeout: 30_000, interval: 50 }, requireAssertions: true },
    ...settings,
  },
});

export default defineConfig({
  test: {
    projects: [
      project("local", "**/*.test.ts", {
        exclude: [...configDefaults.exclude, "**/*.peers.test.ts", "**/*.cluster.test.ts"],
        maxWorkers: 3,
        sequence: { groupOrder: 0 },
      }),
      project("peers", "**/*.peers.test.ts", { maxWorkers: 2, sequence: { groupOrder: 1 } }),
      // The files share one cluster with one node.
      project("cluster", "**/*.cluster.test.ts", {
        fileParallelism: false,
        testTimeout: 180_000,
        sequence: { groupOrder: 2 },
      }),
    ],
  },
});
