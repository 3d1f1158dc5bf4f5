<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><html><head><title>T</title><style>li { display: inline }</style></head><body><ul><xsl:for-each select="d/n"><li><xsl:value-of select="."/></li></xsl:for-each></ul><nav><a href="#">a</a><a href="#">b</a></nav></body></html></xsl:template>
</xsl:stylesheet>
