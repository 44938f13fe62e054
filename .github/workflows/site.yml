# Publishes the page with no server on GitHub Pages.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  id-token: write
  pages: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-22.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: npm run site --prefix js
      - uses: actions/upload-pages-artifact@v3
        with:
          path: js/site
      - id: deploy
        uses: actions/deploy-pages@v4
