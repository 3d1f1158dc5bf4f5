<!-- Uses what most stylesheets use. See SaxonClassInitializer. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8" doctype-system="about:legacy-compat"/>
  <xsl:param name="chosen" select="'a'"/>
  <xsl:variable name="items" select="document('page.xml')/page/item"/>

  <xsl:template match="/">
    <html>
      <head><title><xsl:value-of select="concat(count($items), $items[@id = $chosen])"/></title></head>
      <xsl:for-each select="*/item">
        <xsl:sort select="@price" data-type="number"/>
        <xsl:call-template name="link"><xsl:with-param name="id" select="@id"/></xsl:call-template>
      </xsl:for-each>
    </html>
  </xsl:template>

  <xsl:template name="link">
    <xsl:param name="id"/>
    <a href="#{$id}">
      <xsl:if test="position() = 1"><xsl:attribute name="class">first</xsl:attribute></xsl:if>
      <xsl:number/>
      <xsl:choose>
        <xsl:when test="@price &gt; 0"><xsl:value-of select="format-number(@price, '0.00')"/></xsl:when>
        <xsl:otherwise><xsl:text>free</xsl:text></xsl:otherwise>
      </xsl:choose>
      <xsl:apply-templates/>
    </a>
  </xsl:template>

  <xsl:template match="em | strong"><xsl:copy><xsl:copy-of select="node()"/></xsl:copy></xsl:template>
</xsl:stylesheet>
