export default {
  build: { rollupOptions: { input: ["index.html", "background.html"] } },
};
