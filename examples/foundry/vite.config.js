export default {
  // Foundry may be served under any path, so the module finds its files from its own address.
  base: "./",
  build: {
    outDir: "dist/tabledice",
    modulePreload: false,
    rollupOptions: { input: "src/main.ts", output: { entryFileNames: "main.js" } },
  },
};
