# .ci/replay-dockerfile runs these steps without Docker. It knows only the instructions that are used here.
FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# The `prepare` script would build before the sources are here.
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY scripts scripts
COPY knowledge knowledge
COPY lib lib
COPY app app
COPY examples examples
RUN node scripts/build.js

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
# Left to itself, glibc keeps ever more of the memory that each thread has freed.
ENV MALLOC_TRIM_THRESHOLD_=131072
COPY package.json app.yml LICENSE ./
COPY --from=dependencies /app/node_modules node_modules
COPY knowledge knowledge
COPY --from=build /app/dist dist
# The image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Not `npm start`: the bot itself must get SIGTERM, to drain.
CMD ["node", "dist/bot.js"]
