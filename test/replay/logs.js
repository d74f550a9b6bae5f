// Writes lines as servers do.

const AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0 Safari/537.36';

/** `offset` is the zone's, in whole hours. */
export function combinedLine({ time, address, method = 'GET', target = '/', user = '-', offset = 0 }) {
  const [, day, month, year, clock] = new Date(time + offset * 3_600_000).toUTCString().split(' ');
  const zone = `${offset < 0 ? '-' : '+'}${String(Math.abs(offset)).padStart(2, '0')}00`;
  return `${address} - ${user} [${day}/${month}/${year}:${clock} ${zone}] "${method} ${target} HTTP/1.1" 200 512 "-" "${AGENT}"`;
}

export function caddyLine({ time, address, method = 'GET', target = '/', headers = {} }) {
  return JSON.stringify({
    level: 'info',
    ts: time / 1000,
    logger: 'http.log.access',
    msg: 'handled request',
    request: {
      remote_ip: address,
      remote_port: '41342',
      proto: 'HTTP/1.1',
      method,
      host: 'example.com',
      uri: target,
      headers: { 'User-Agent': [AGENT], Accept: ['*/*'], ...headers },
    },
    duration: 0.0009,
    size: 512,
    status: 200,
    resp_headers: { Server: ['Caddy'], 'Content-Type': ['application/json'] },
  });
}
