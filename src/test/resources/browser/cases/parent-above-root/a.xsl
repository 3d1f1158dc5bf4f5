<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><html><head><title>T</title></head><body>a</body></html></xsl:template>
</xsl:stylesheet>
