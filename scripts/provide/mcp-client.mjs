// The protocol's official client, to judge our server by.
import { installPinned } from '../provision.mjs';

export function provide() {
  const folder = installPinned('mcp-client', { '@modelcontextprotocol/client': '2.6.0' });
  return { env: { PAN_TEST_MCP_CLIENT: folder } };
}
