<!-- Exceeds the kernel's socket buffers, for a client that does not read. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:output method="text"/>
  <xsl:template match="/">
    <xsl:variable name="line" select="string-join(1000 to 1249)"/>
    <xsl:for-each select="1 to 5000">{$line}</xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
