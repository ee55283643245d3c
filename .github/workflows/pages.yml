# Builds the site with the cities of catalogue/cities.json, and puts it on GitHub Pages.
name: Pages

on:
  push:
    branches: [main]
  schedule:
    - cron: "23 3 2 * *" # Fresh maps once a month.
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/flaneur
            ~/.cargo/registry
            target
          key: build-${{ hashFiles('Cargo.lock') }}
      - name: Build the site and the command
        run: |
          rustup update stable
          make site
          cargo build --locked --release
      - id: month
        run: date +name=%Y-%m >> "$GITHUB_OUTPUT"
      # Cities are packed again only when their list or the month changes. One that fails keeps its last map.
      - uses: actions/cache@v5
        id: cities
        with:
          path: packed
          key: cities-${{ steps.month.outputs.name }}-${{ hashFiles('catalogue/**', 'src/import/**', 'src/city/**') }}
          restore-keys: cities-
      - name: Pack the cities
        if: steps.cities.outputs.cache-hit != 'true' || github.event_name == 'workflow_dispatch'
        run: node scripts/catalogue.ts catalogue/cities.json packed target/release/flaneur
      - name: Put the cities on the site
        run: cp packed/* www/dist/cities/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: www/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
