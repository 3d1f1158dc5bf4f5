<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:local="urn:local"
                xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" exclude-result-prefixes="local" expand-text="yes">

  <xsl:import href="urls.xsl"/>
  <xsl:output media-type="application/xml" indent="yes"/>

  <xsl:param name="texts"/>

  <xsl:template match="/">
    <urlset>
      <xsl:for-each select="'/', '/about', $texts/rows/row ! local:get-path(.)">
        <url><loc>{local:get-absolute-url(.)}</loc></url>
      </xsl:for-each>
    </urlset>
  </xsl:template>
</xsl:stylesheet>
