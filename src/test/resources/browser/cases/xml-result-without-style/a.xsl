<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><list><item><xsl:value-of select="d"/></item><item>c</item></list></xsl:template>
</xsl:stylesheet>
