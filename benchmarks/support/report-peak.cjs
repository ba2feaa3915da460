process.on("exit", () => console.error(`\n${process.resourceUsage().maxRSS}`));
