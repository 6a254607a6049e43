/** Serves dist/ on the loopback interface. */

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const port = Number(process.env.PORT ?? 8000);

createServer(sirv(fileURLToPath(new URL("dist", import.meta.url)), { dev: true }))
  .on("error", (error) => {
    console.error(`${error.message}\nSet PORT to use another port.`);
    process.exitCode = 1;
  })
  .listen(port, "127.0.0.1", () => console.log(`Open http://127.0.0.1:${port}/ (Ctrl-C stops the server)`));
