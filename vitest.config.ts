import { configDefaults, defineConfig } from "vitest/config";

// Timeouts only end a hang: tests wait on conditions, and speed is measured elsewhere.
const shared = {
  testTimeout: 60_000,
  hookTimeout: 120_000,
  restoreMocks: true,
  setupFiles: ["packages/testkit/src/setup.ts"],
  expect: { poll: { timeout: 30_000, interval: 50 }, requireAssertions: true },
};

// The files share one cluster.
const inCluster = { fileParallelism: false, testTimeout: 180_000 };

// They assert that the work was done, and print what it cost.
const measuring = { fileParallelism: false, testTimeout: 1_800_000 };

const projects = {
  local: {
    include: ["**/*.test.ts"],
    exclude: [
      ...configDefaults.exclude,
      "**/*.{peers,cluster,overlay,nodes,many-nodes,upgrade,vm,image,fault,etcd,manual}.test.ts",
    ],
    maxWorkers: 3,
  },
  peers: { include: ["**/*.peers.test.ts"], maxWorkers: 2 },
  cluster: { include: ["**/*.cluster.test.ts"], ...inCluster },
  overlays: { include: ["**/*.overlay.test.ts"], ...inCluster },
  nodes: { include: ["**/*.nodes.test.ts"], ...inCluster, testTimeout: 400_000, hookTimeout: 400_000 },
  "many-nodes": { include: ["**/*.many-nodes.test.ts"], ...inCluster, testTimeout: 400_000, hookTimeout: 600_000 },
  upgrades: { include: ["**/*.upgrade.test.ts"], ...inCluster, testTimeout: 1_200_000 },
  vm: { include: ["**/*.vm.test.ts"], ...inCluster, testTimeout: 900_000, hookTimeout: 900_000 },
  etcd: { include: ["**/*.etcd.test.ts"], ...inCluster },
  manual: { include: ["**/*.manual.test.ts"], ...inCluster, testTimeout: 900_000, hookTimeout: 400_000 },
  faults: { include: ["**/*.fault.test.ts"], maxWorkers: 2, testTimeout: 180_000 },
  image: { include: ["**/*.image.test.ts"], ...inCluster },
  bench: { include: ["bench/*.bench.ts"], ...measuring },
  "bench-node": { include: ["bench/*.node.ts"], ...measuring },
  soak: { include: ["bench/*.soak.ts"], ...measuring },
};

export default defineConfig({
  test: {
    projects: Object.entries(projects).map(([name, own], groupOrder) => ({
      test: { name, sequence: { groupOrder }, ...shared, ...own },
    })),
  },
});
