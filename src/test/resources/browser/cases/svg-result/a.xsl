<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9"><xsl:value-of select="d"/></text></svg></xsl:template>
</xsl:stylesheet>
