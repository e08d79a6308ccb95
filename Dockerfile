# This image has not been built or run by the project's CI, which has no Docker engine.
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run -s prestart && cd apps/cli && npx pnpm pack --out /knowtrace.tgz

FROM node:24-bookworm-slim
COPY --from=build /knowtrace.tgz /tmp/
RUN npm install --global /tmp/knowtrace.tgz && rm /tmp/knowtrace.tgz && install -d -o node /data
USER node
WORKDIR /data
ENTRYPOINT ["knowtrace"]
CMD ["--help"]
