<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:output method="html"/>
<xsl:template match="/"><h1>a</h1><p>b</p></xsl:template>
</xsl:stylesheet>
