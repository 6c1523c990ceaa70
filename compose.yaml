# The relay behind Caddy, which gets a certificate for the domain by itself:
#
#   echo DOMAIN=ttt.example.org >.env
#   docker compose up --detach

services:
  relay:
    build: .
    # Otherwise `up` would go on using the image that it built the first time.
    pull_policy: build
    environment:
      RELAY_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name that points at this server}/
      RELAY_BEHIND_PROXY: "true"
    volumes:
      - matches:/data
    read_only: true
    cap_drop:
      - ALL
    ulimits:
      nofile: 524288
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to relay:3000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    ulimits:
      nofile: 524288
    restart: unless-stopped

networks:
  default:
    # Otherwise Docker's proxy passes on IPv6 connections, which then all come from one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd3c:7a51:9e42::/64

volumes:
  matches:
  certificates:
