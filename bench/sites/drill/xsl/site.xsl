<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:param name="q"/>
  <xsl:param name="price"/>
  <xsl:param name="item"/>
  <xsl:param name="latest"/>
  <xsl:template match="/">{.}{$q}{$price}{$item}{$latest}</xsl:template>
</xsl:stylesheet>
