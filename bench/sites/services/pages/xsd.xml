<page stylesheet="xsl/count.xsl"><body/><validate schema="schema/order.xsd"/></page>
