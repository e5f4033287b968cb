// Stands in for micromamba's releases, and prints its port. The program that it serves notes what it is asked.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const program = `#!/bin/sh\nmkdir -p "$6" && echo "$@" > "$6/asked"\n`;
const server = createServer((request, response) => {
  const found = request.url?.startsWith("/releases/latest/download/micromamba-");
  response.writeHead(found ? 200 : 404).end(found ? program : "");
});
server.listen(0, "127.0.0.1", () => console.log(String((server.address() as AddressInfo).port)));
