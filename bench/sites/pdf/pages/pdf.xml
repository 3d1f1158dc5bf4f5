<page format="pdf" stylesheet="xsl/invoice.xsl"><body/></page>
