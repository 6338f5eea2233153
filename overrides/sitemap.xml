{#- Pairs the languages. Without SITE_URL the addresses can only be relative to the host's root. -#}
{%- set root = config.site_url or "/" -%}
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{%- for file in pages %}{% set path = file.dest_uri.removeprefix("en/").removesuffix("index.html") %}
  {%- for prefix in ["", "en/"] %}
  <url>
    <loc>{{ (root ~ prefix ~ path) | e }}</loc>
    <xhtml:link rel="alternate" hreflang="fa" href="{{ (root ~ path) | e }}"/>
    <xhtml:link rel="alternate" hreflang="en" href="{{ (root ~ 'en/' ~ path) | e }}"/>
  </url>
  {%- endfor %}
{%- endfor %}
</urlset>
